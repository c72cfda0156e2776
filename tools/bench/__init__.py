"""`python -m tools.bench` times the course beside its peers."""
