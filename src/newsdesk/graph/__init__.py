"""What every task shares: the run, a stage's queue, and where its batches are worked on."""
