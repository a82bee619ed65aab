import "../ui/theme.css";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import "./live.css";

const app = document.getElementById("app");
if (app) createRoot(app).render(<App />);
