"""Reaching Redis: connections, topology, and waiting for replicas."""
