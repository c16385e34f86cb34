"""All the numbers behind Regression Lab."""
