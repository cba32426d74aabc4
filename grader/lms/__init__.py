"""A class's download and its gradebook. Each LMS has one module, listed in platforms.py."""
