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
};

/** Whether it has started and is not yet quiet. */
export const isActive = ({ status }: Mark) => ["running", "stopping", "sleeping"].includes(status);

/** Whether it was started again in the frame that halted it. */
export const wasRestarted = ({ halt, status, frame }: Mark, picture: Picture) =>
  halt?.frame === picture.frame && frame === picture.frame && status !== "halted" && status !== "stopping";
