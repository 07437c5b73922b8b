forest:
  name: forest
  about: scikit-learn's random forest
  _target_: sklearn.ensemble.RandomForestRegressor
  n_estimators: 100
