# The peers of the Bessel functions of any order. SciPy's jn and kn call its jv and kv, and it has no in.
SCIPY.update({"jn": "jv", "in": "iv", "kn": "kv"})
CUDA.update({"jn": "F(jn)((int)p0, x0)", "yn": "F(yn)((int)p0, x0)"})
