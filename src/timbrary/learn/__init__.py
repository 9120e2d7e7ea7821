"""From a matrix and labels to a model.

The mathematics needs only NumPy, so that a saved model predicts without importing scikit-learn.
`estimators` wraps it in scikit-learn's interface.
"""
