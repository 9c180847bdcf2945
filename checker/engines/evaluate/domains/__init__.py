"""Types at run time. Each type former has one subclass of `Domain`.

A domain enumerates its values, draws them at random, shrinks them, checks that something is one,
compares them and writes them as terms. Drawing and shrinking only propose values. A proof rests on
`values`, `cases` and `constructions`, each of which must cover the type.
"""
