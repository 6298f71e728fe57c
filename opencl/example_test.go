package opencl_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/isomath/isomath/opencl"
)

func ExampleMap() {
	dev, err := opencl.Open()
	if err != nil {
		log.Fatal(err)
	}
	xs := []float64{0, 1, 2}
	if err := errors.Join(opencl.Map(dev, opencl.J0, xs, xs), dev.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(xs)
}

// The angles go to the device once. Each log-likelihood then moves only k and the sum.
func ExampleSum() {
	ctx := context.Background()
	dev, err := opencl.Open()
	if err != nil {
		log.Fatal(err)
	}
	angles, uploadErr := opencl.Upload(ctx, dev, []float64{0.1, -0.4, 0.3})
	vonMises, compileErr := opencl.Compile("k*(cos(x)-1) - log(i0e(k))")
	if err := errors.Join(uploadErr, compileErr); err != nil {
		log.Fatal(err)
	}
	for _, k := range []float64{1, 10, 100} {
		fmt.Println(opencl.Sum(ctx, dev, vonMises, opencl.Resident("x", angles), opencl.Scalar("k", k)))
	}
	if err := dev.Close(); err != nil {
		log.Fatal(err)
	}
}
