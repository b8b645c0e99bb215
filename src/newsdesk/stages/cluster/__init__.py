"""The stages that `engine: spark` hands to executors, which call what the local engine calls."""
