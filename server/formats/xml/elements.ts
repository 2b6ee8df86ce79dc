/** Names of tags and attributes are in lower case. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: XmlNode[];
  readonly line: number;
  readonly column: number;
}

export type XmlNode = XmlElement | string;

export const isElement = (node: XmlNode): node is XmlElement => typeof node !== "string";
export const isBlank = (node: XmlNode) => !isElement(node) && node.trim() === "";

export const childNamed = ({ children }: XmlElement, name: string) =>
  children.find((child): child is XmlElement => isElement(child) && child.name === name);

export const childrenNamed = ({ children }: XmlElement, name: string) =>
  children.filter((child): child is XmlElement => isElement(child) && child.name === name);

export const textOf = (node: XmlNode): string => (isElement(node) ? node.children.map(textOf).join("") : node);
