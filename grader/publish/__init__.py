"""From a course to its users: a course to edit, a handout, and bundles for platforms."""
