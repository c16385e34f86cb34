"""From a Dataset and a Spec to the aligned matrix that a method fits."""
