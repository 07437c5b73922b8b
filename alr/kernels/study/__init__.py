"""The study of kernel selection and large-scale kernel learners."""
