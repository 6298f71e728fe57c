// Command bench times isomath beside its peers in one run, and prints Markdown tables.
//
//	go run . cpu   [-peers DIR] [-dist LIST] [-all] [FUNC ...]   slices and scalar calls on one core
//	go run . sizes [FUNC ...]                                   short slices, and long ones on all cores
//	go run . gpu   [-device TEXT] [-dist LIST] [FUNC ...]       resident data on an OpenCL device
//	go run . offload [-device TEXT]                             start-up, host slices and formulas on it
//
// docs/speed.md says how to install the peers.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/sample"
)

type config struct {
	functions     []catalogue.Function
	distributions []sample.Distribution
	peers, device string
	all           bool
}

// within returns the functions whose domain holds the arguments of d.
func (c config) within(d sample.Distribution) []catalogue.Function {
	return slices.DeleteFunc(slices.Clone(c.functions), func(f catalogue.Function) bool { return !d.Applies(f) })
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(args []string) (err error) {
	modes := map[string]func(config) error{"cpu": benchCPU, "gpu": benchGPU, "offload": benchOffload, "sizes": func(c config) error { benchSizes(c); return nil }}
	if len(args) == 0 || modes[args[0]] == nil {
		return errors.New("the first argument must be cpu, sizes, gpu or offload")
	}
	var c config
	flags := flag.NewFlagSet(args[0], flag.ExitOnError)
	flags.StringVar(&c.peers, "peers", "", "the conda environment with MKL, SLEEF, Boost and SciPy")
	flags.StringVar(&c.device, "device", "GPU", "text in the device's name, vendor, platform or kind")
	flags.BoolVar(&c.all, "all", false, "list every peer, not only the fastest")
	names := flags.String("dist", string(sample.Typical), fmt.Sprintf("distributions separated by commas, or all: %v", sample.All))
	if err = flags.Parse(args[1:]); err != nil {
		return err
	}
	for name := range strings.SplitSeq(*names, ",") {
		switch d := sample.Distribution(name); {
		case name == "all":
			c.distributions = slices.DeleteFunc(slices.Clone(sample.All), func(d sample.Distribution) bool { return d == sample.AnyBits })
		case slices.Contains(sample.All, d):
			c.distributions = append(c.distributions, d)
		default:
			return fmt.Errorf("unknown distribution %q", name)
		}
	}
	if c.functions, err = catalogue.Select(flags.Args()); err != nil {
		return err
	}
	return modes[args[0]](c)
}
