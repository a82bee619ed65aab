import { Field, type FieldProps } from "./Field";
import type { Item } from "./outline";
import type { Session } from "./Session";
import { useStore } from "./store";

/** A field whose text the session keeps, so that selecting another node does not lose it. */
export function NodeField({
  session,
  item: { key, title },
  ...props
}: FieldProps & { session: Session; item: Item }) {
  const { label } = props;
  const entry = useStore(session.entries).all.find((one) => one.key === key && one.label === label);
  return <Field {...props} kept={[entry, (typed) => session.entries.put({ key, title, label }, typed)]} />;
}
