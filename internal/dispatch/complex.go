package dispatch

import "github.com/isomath/isomath/internal/kernel"

// Parts32 returns z as a kernel takes it.
func Parts32(z complex64) kernel.Complex[float32] {
	return kernel.Complex[float32]{Re: real(z), Im: imag(z)}
}

// Parts64 returns z as a kernel takes it.
func Parts64(z complex128) kernel.Complex[float64] {
	return kernel.Complex[float64]{Re: real(z), Im: imag(z)}
}

// Complex32 returns a kernel's result as Go's type.
func Complex32(z kernel.Complex[float32]) complex64 { return complex(z.Re, z.Im) }

// Complex64 returns a kernel's result as Go's type.
func Complex64(z kernel.Complex[float64]) complex128 { return complex(z.Re, z.Im) }
