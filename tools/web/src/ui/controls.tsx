import { useLayoutEffect, type ButtonHTMLAttributes } from "react";
import { Icon, type IconName } from "./Icon";
import { usePreference } from "./preferences";
import { keyLabel } from "./shortcuts";

interface IconButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon: IconName;
  label: string;
  /** Its shortcut, for the tooltip. */
  keys?: string;
}

export function IconButton({ icon, label, keys, ...rest }: IconButtonProps) {
  const title = keys ? `${label} (${keyLabel(keys)})` : label;
  return (
    <button type="button" className="quiet square" aria-label={label} title={title} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

export function Brand() {
  return (
    <span className="brand">
      <Icon name="logo" />
      <span>Bracetree</span>
    </span>
  );
}

/** The page follows the system's theme until this is pressed. */
export function ThemeButton() {
  const [theme, setTheme] = usePreference<"system" | "light" | "dark">("theme", "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const dark = theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
  return (
    <IconButton
      icon={dark ? "sun" : "moon"}
      label={dark ? "Light theme" : "Dark theme"}
      onClick={() => setTheme(dark ? "light" : "dark")}
    />
  );
}
