package main

import (
	"maps"
	"math"
)

func init() {
	maps.Copy(goPeers, map[string]func(float64) float64{
		"exp": math.Exp, "exp2": math.Exp2, "expm1": math.Expm1,
		"log": math.Log, "log2": math.Log2, "log10": math.Log10, "log1p": math.Log1p,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"cbrt":   math.Cbrt,
		"sincos": func(x float64) float64 { sin, cos := math.Sincos(x); return sin + cos },
	})
	maps.Copy(goPeersOfTwo, map[string]func(x, other float64) float64{"pow": math.Pow, "atan2": math.Atan2, "hypot": math.Hypot})
}
