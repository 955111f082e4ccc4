"""The parts of train_policy.py."""
