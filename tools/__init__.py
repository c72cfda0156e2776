"""Building, driving and timing the course. Learners need none of this."""
