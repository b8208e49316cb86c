"""This package holds pictures and their geometry. It knows nothing of ranks and suits."""
