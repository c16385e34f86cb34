"""The numbers behind each lesson, and the sentence that they support."""
