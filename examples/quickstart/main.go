// Command quickstart runs one function as a scalar call, over a slice and on an OpenCL device.
package main

import (
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/isomath/isomath/opencl"
	"github.com/isomath/isomath/specfn/bessel"
	"github.com/isomath/isomath/specfn/faddeeva"
)

func main() {
	fmt.Println("J0 at the float nearest its first zero:", bessel.J0(2.404825557695773))
	fmt.Println("w(1+2i):", faddeeva.W(1+2i))

	xs := make([]float32, 1_000_000)
	for i := range xs {
		xs[i] = float32(i) / 1000
	}
	onCPU := make([]float32, len(xs))
	bessel.J0To(onCPU, xs)

	dev, err := opencl.Open()
	if errors.Is(err, opencl.ErrNoDriver) || errors.Is(err, opencl.ErrNoDevice) {
		fmt.Println(err)
		return
	} else if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(opencl.Map(dev, opencl.J0, xs, xs), dev.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("same bits on %q: %v\n", dev.Info().Name, slices.Equal(xs, onCPU))
}
