"""Pure decisions about a turn: state and time in, a decision with its reason out."""
