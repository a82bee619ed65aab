// What a picture says of its nodes.

import type { Status } from "../graph/graph";
import type { Mark, Picture } from "./protocol";

export const WORDS: Record<Status, string> = {
  running: "Running",
  success: "Succeeded",
  failure: "Failed",
  halted: "Halted",
  stopping: "Stopping",
  sleeping: "Sleeping",
  skipped: "Skipped",
};

/** Whether it has started and is not yet quiet. */
export const isActive = ({ status }: Mark) => status === "running" || status === "stopping";

/** Its status, where a running node of a tree that sleeps is sleeping too. */
export const statusIn = ({ due }: Picture, { status }: Mark): Status =>
  status === "running" && due && due.when !== "now" ? "sleeping" : status;

/** Whether it was started again in the frame that halted it. */
export const wasRestarted = ({ halt, status, frame }: Mark, picture: Picture) =>
  halt?.frame === picture.frame && frame === picture.frame && status !== "halted" && status !== "stopping";
