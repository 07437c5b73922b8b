concrete:
  catalogue: concrete
