"""How a seat picks its move in a rollout: by the networks, by habit, or by a blend of them."""
