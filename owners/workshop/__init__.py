"""What reviews, builds and experiments share: workers, their throwaway checkouts, their answers."""
