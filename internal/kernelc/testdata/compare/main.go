// Command compare checks the first N random kernels against their Go source: compare cpu|opencl N.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/cl"
	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernel"
	"github.com/isomath/isomath/internal/offload"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/sample"
	"github.com/isomath/isomath/opencl/src"
)

func must[V any](v V, err error) V {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	var runners []*offload.Runner
	if os.Args[1] == "opencl" {
		for _, d := range must(cl.Devices()) {
			runners = append(runners, must(offload.Open(d, src.Files)))
		}
	}
	agree := 0
	for i := range must(strconv.Atoi(os.Args[2])) {
		f := catalogue.Function{Name: fmt.Sprint("k", i), Complex: i%3 == 2, Typical: []catalogue.Range{{Lo: -4, Hi: 4}}}
		if f.Complex {
			f.Typical = append(f.Typical, f.Typical[0])
		} else if i%3 == 1 {
			f.Params = []catalogue.Param{{Typical: 1}, {Typical: 2}}[:1+i%2]
		}
		if single, double := compare[float32](f, runners), compare[float64](f, runners); single && double {
			agree++
		}
	}
	fmt.Println(agree, "kernels agree")
}

func compare[T float32 | float64](f catalogue.Function, runners []*offload.Runner) bool {
	x := make([]T, 20_003*f.Args())
	sample.Mixed(x, f, rand.New(rand.NewPCG(1, 1)))
	forms, want := registry.BatchesOf[T](f), make([]T, 20_003*f.Parts())
	forms.Portable(want, x)

	backends := map[string]registry.Batch[T]{"scalar": forms.Scalar, "slice": forms.Slice}
	for _, r := range runners {
		backends[r.Name] = func(dst, rows []T) {
			for run := range registry.Runs(f, dst, rows) {
				data, params := dispatch.Cast[byte](run.X), dispatch.Params[float64]{float64(run.Params[0]), float64(run.Params[1])}
				buffer := must(r.Alloc(len(data) + offload.ChunkBytes))
				check(r.Write(buffer, data))
				check(r.Map(offload.Func{Name: f.Name, Single: kernel.Single[T](), Complex: f.Complex, Params: len(f.Params)}, params, buffer, buffer, len(data)))
				check(r.Read(dispatch.Cast[byte](run.Dst), buffer))
				check(r.Free(buffer))
			}
		}
	}
	ok := true
	for name, run := range backends {
		got := slices.Clone(x)
		run(got[:len(want)], got)
		for i := range want {
			if !sample.Same(got[i], want[i]) {
				fmt.Printf("%s[%T] on %s: float %d, of argument %x, is %x and not %x\n", f.Name, x[i], name, i, x[i/f.Parts()*f.Args():][:f.Args()], got[i], want[i])
				ok = false
				break
			}
		}
	}
	return ok
}
