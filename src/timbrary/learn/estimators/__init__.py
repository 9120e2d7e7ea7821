"""The models as scikit-learn estimators. They take any numeric matrix, with NaN for gaps."""
