/** A sentence from the server or a doc comment, with what stands in backticks as code. */
export function Prose({ text }: { text: string }) {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  return (
    <>
      {sentence.split("`").map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </>
  );
}
