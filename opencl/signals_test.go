//go:build linux

package opencl_test

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/isomath/isomath/opencl"
)

func TestGoKeepsItsSignals(t *testing.T) {
	// The builds overlap, so that one starts while a driver's handlers may be in place.
	dev := open(t)
	var builds sync.WaitGroup
	for _, f := range []opencl.Func{opencl.I0, opencl.J0, opencl.Erf} {
		builds.Go(func() {
			if err := opencl.Map(dev, f, []float32{0}, []float32{1}); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	received := make(chan os.Signal, 1)
	signal.Notify(received, syscall.SIGUSR1)
	defer signal.Stop(received)
	if err := syscall.Kill(os.Getpid(), syscall.SIGUSR1); err != nil {
		t.Fatal(err)
	}
	select {
	case <-received:
	case <-time.After(10 * time.Second):
		t.Error("the driver swallowed SIGUSR1")
	}

	defer func() {
		if recover() == nil {
			t.Error("a nil dereference did not panic")
		}
	}()
	t.Log(*nowhere)
}

var nowhere *int
