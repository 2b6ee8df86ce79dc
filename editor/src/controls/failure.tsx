export const Failure = ({ text }: { text: string | undefined }) =>
  text ? (
    <p class="notice error" role="alert">
      {text}
    </p>
  ) : null;
