import type { PadState, RulesPage } from "../../backend";
import type { PadClient } from "./sync/client";
import type { Waiting } from "./sync/writer";

export interface PadProps {
  client: PadClient;
  pad: PadState;
  page: RulesPage;
  waiting: Waiting[];
  canWrite: boolean;
  onClose(): void;
}
