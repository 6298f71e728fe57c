package half

import "github.com/x448/float16"

// widen fills dst from the start of x.
func widen(dst []float32, x []float16.Float16) {
	for i := widenMost(dst, x); i < len(dst); i++ {
		dst[i] = x[i].Float32()
	}
}

// narrow rounds x into the start of dst.
func narrow(dst []float16.Float16, x []float32) {
	for i := narrowMost(dst, x); i < len(x); i++ {
		dst[i] = float16.Fromfloat32(x[i])
	}
}
