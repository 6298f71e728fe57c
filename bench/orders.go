package main

import "math"

func init() {
	goPeersOfTwo["jn"] = func(x, n float64) float64 { return math.Jn(int(n), x) }
	goPeersOfTwo["yn"] = func(x, n float64) float64 { return math.Yn(int(n), x) }
}
