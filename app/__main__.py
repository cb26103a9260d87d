"""`python -m svm_playground.app` is the `svm-playground` command."""

from svm_playground.app.cli import main

if __name__ == "__main__":
    main()
