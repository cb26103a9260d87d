"""SVM Playground: an exact support vector machine, and a page to learn it on."""
