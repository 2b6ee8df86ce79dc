/** Names of tags and attributes are in lower case. */
export interface AimlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: AimlNode[];
  readonly line: number;
  readonly column: number;
}

export type AimlNode = AimlElement | string;

export const isElement = (node: AimlNode): node is AimlElement => typeof node !== "string";
export const isBlank = (node: AimlNode) => !isElement(node) && node.trim() === "";

export const childNamed = ({ children }: AimlElement, name: string) =>
  children.find((child): child is AimlElement => isElement(child) && child.name === name);

export const childrenNamed = ({ children }: AimlElement, name: string) =>
  children.filter((child): child is AimlElement => isElement(child) && child.name === name);

export const textOf = (node: AimlNode): string => (isElement(node) ? node.children.map(textOf).join("") : node);
