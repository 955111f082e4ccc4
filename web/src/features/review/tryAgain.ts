import { backend } from "../../backend";
import { navigate } from "../../shared/router";

/** Opens a practice table at one move of a reviewed deal. */
export async function tryAgain(review_id: string, deal: number, index: number): Promise<void> {
  const table = await backend.practise({ review_id, body: { deal, index } });
  navigate(`/table/${table.id}`);
}
