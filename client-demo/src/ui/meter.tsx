interface Props {
  /** Its class, which colours it. */
  kind: string;
  label: string;
  value: number;
  most?: number;
}

export const Meter = ({ kind, label, value, most = 100 }: Props) => (
  <div class={`meter ${kind}`}>
    <div class="level" style={{ width: `${Math.min(100, (100 * value) / most)}%` }} />
    <span>
      <small>{label}</small> {value} / {most}
    </span>
  </div>
);
