"""The Count tab: one hand or crib by itself. Its model is its address."""
