"""A roster as Kubernetes objects, run by Kubernetes's own controllers."""
