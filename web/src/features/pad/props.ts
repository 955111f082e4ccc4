import type { PadState, RulesPage } from "../../backend";
import type { PadClient } from "./sync/client";
import type { Waiting } from "./sync/writer";

/** What each part of the pad's screen is given. */
export interface PadProps {
  client: PadClient;
  /** With names that are cut to fit their columns. */
  pad: PadState;
  page: RulesPage;
  waiting: Waiting[];
  canWrite: boolean;
  onClose(): void;
}
