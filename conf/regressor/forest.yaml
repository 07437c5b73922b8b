forest:
  name: forest
  about: A random forest
  _target_: alr.regressors.forest.Forest
  n_estimators: 100
