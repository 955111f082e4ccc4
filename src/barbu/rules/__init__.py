"""The rule model, the rule-file reader and the presets. Standard library only."""
