//go:build linux

package opencl_test

import (
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/isomath/isomath/opencl"
)

func TestGoKeepsItsSignals(t *testing.T) {
	x := []float32{1}
	if err := opencl.Map(open(t), opencl.I0, x, x); err != nil {
		t.Fatal(err)
	}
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
