package conformance

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/registry"
	"github.com/isomath/isomath/internal/testenv"
	"github.com/isomath/isomath/opencl"
)

func mustPass(t *testing.T, o Options, backends int) {
	t.Helper()
	report, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := report.WriteTable(&table); err != nil || !report.Pass || len(report.Results) != 2*backends*len(catalogue.Functions) {
		t.Fatalf("%d results, error %v\n%s", len(report.Results), err, &table)
	}
	for _, r := range report.Results {
		if r.Points < 1000 || r.Compared != int64(r.Points+o.Samples) || r.MaxULP == 0 && r.Function != "gammasign" {
			t.Errorf("%+v has measured too little", r)
		}
	}
}

func TestCPU(t *testing.T) { mustPass(t, Options{Samples: 50_000}, 3) }

func TestOpenCL(t *testing.T) {
	dev, err := opencl.Open()
	testenv.Need(t, err)
	if !dev.Info().Float32 || !dev.Info().Float64 {
		testenv.Need(t, errors.New("the device lacks a type"))
	}
	mustPass(t, Options{Samples: 50_000, Seed: 2, Devices: []*opencl.Device{dev}}, 4)
	if err := dev.Close(); err != nil {
		t.Error(err)
	}
}

func TestPlantedFaultsAreCaught(t *testing.T) {
	for name, c := range map[string]struct {
		function    string
		spoil       func(i int, x, y float64) float64
		beyondBound bool
	}{
		"one ULP everywhere":         {"j0", func(_ int, _, y float64) float64 { return math.Nextafter(y, 2) }, true},
		"one bad lane":               {"j0", func(i int, _, y float64) float64 { return when(i == 20_001, y+1, y) }, false},
		"a NaN":                      {"y0", func(_ int, x, y float64) float64 { return when(x > 1e300, math.NaN(), y) }, true},
		"a number for a NaN":         {"y0", func(_ int, x, y float64) float64 { return when(x < 0, 0, y) }, true},
		"the sign of zero":           {"i1", func(_ int, _, y float64) float64 { return when(y == 0, 0, y) }, true},
		"a flushed subnormal":        {"erfcx", func(_ int, _, y float64) float64 { return when(y < 0x1p-1022, 0, y) }, true},
		"early overflow":             {"i0", func(_ int, _, y float64) float64 { return when(y > 1e308, math.Inf(1), y) }, true},
		"late overflow":              {"i0", func(_ int, x, y float64) float64 { return when(x > 0 && x < 1e9, min(y, math.MaxFloat64), y) }, true},
		"absolute error at zeros":    {"j0", func(_ int, x, y float64) float64 { return when(x > 2 && x < 1e4, y+0x1p-70, y) }, true},
		"noise in a small component": {"faddeeva", func(i int, _, y float64) float64 { return when(i%2 == 0 && y != 0, y+1e-300, y) }, true},
	} {
		f, _ := catalogue.Find(c.function)
		points, err := pointsOf[float64](f)
		if err != nil {
			t.Fatal(err)
		}
		good := backendsOf[float64](f, nil)[0]
		bad := backend[float64]{"bad", func(dst, x []float64) error {
			err := good.run(dst, x)
			for i := range dst {
				dst[i] = c.spoil(i, x[i], dst[i])
			}
			return err
		}}
		results, err := check(t.Context(), f, points, []backend[float64]{good, bad}, Options{Samples: 30_000, Seed: 3})
		if r := results[1]; err != nil || !results[0].Pass || r.Pass || r.Mismatches == 0 || r.FirstMismatch == "" || r.BeyondBound > 0 != c.beyondBound {
			t.Errorf("%s: error %v, result %+v", name, err, r)
		}
		report := Report{Devices: []Device{{Backend: "bad"}}, Results: results}
		var table strings.Builder
		if err := errors.Join(report.WriteTable(&table), report.Save(filepath.Join(t.TempDir(), "r.json"))); err != nil || !strings.Contains(table.String(), "FAIL: 1 of 2") {
			t.Errorf("%s: error %v, table\n%s", name, err, &table)
		}
	}
}

func when(cond bool, yes, no float64) float64 {
	if cond {
		return yes
	}
	return no
}

func TestFailingDeviceFailsTheRun(t *testing.T) {
	f, _ := catalogue.Find("j0")
	points, _ := pointsOf[float32](f)
	broken := backend[float32]{"broken", func(_, _ []float32) error { return errors.New("log \x1b[2J") }}
	results, err := check(t.Context(), f, points, append(backendsOf[float32](f, nil), broken), Options{Samples: 10})
	if r := results[3]; err != nil || r.Pass || r.failure() != `"log \x1b[2J"` {
		t.Errorf("error %v, result %+v", err, r)
	}
}

func TestBadOptions(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(cancelled, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	for want, o := range map[string]Options{
		`unknown function "j9"`: {Functions: []string{"j9"}},
		"negative":              {Samples: -1},
		"nil":                   {Devices: []*opencl.Device{nil}},
	} {
		if _, err := Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", o, err)
		}
	}
}

// TestVersion1StillOpens guards the stored format: nothing in a saved report may be lost or renamed.
func TestVersion1StillOpens(t *testing.T) {
	stored, err := os.ReadFile("testdata/report-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	var report Report
	path := filepath.Join(t.TempDir(), "report.json")
	if err := errors.Join(json.Unmarshal(stored, &report), report.Save(path)); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(path)
	var before, after map[string]any
	if err := errors.Join(err, json.Unmarshal(stored, &before), json.Unmarshal(saved, &after)); err != nil || !reflect.DeepEqual(before, after) {
		t.Errorf("error %v; the report became\n%s", err, saved)
	}
}

func TestSweep(t *testing.T) {
	f, _ := catalogue.Find("erfcx")
	single, double := registry.BatchesOf[float32](f).Slice, registry.BatchesOf[float64](f).Slice
	// Around the overflow at -9.38, and from the largest floats through infinity into the NaNs.
	for _, first := range []int64{0xc1140000, 0x7f7c0000} {
		s, err := sweep(t.Context(), f, single, double, first, first+1<<19)
		if err != nil || !s.Pass || s.Inputs != 1<<19 || s.MaxULP < 0.49 {
			t.Errorf("error %v, sweep %+v", err, s)
		}
	}
	faulty := func(dst, x []float32) {
		at := slices.Index(x, 2.5)
		if single(dst, x); at >= 0 {
			dst[at] = math.Float32frombits(math.Float32bits(dst[at]) + 2)
		}
	}
	if s, _ := sweep(t.Context(), f, faulty, double, 0x40000000, 0x40400000); s.Pass || s.BeyondBound != 1 || s.WorstArg != "2.5" {
		t.Errorf("one bad result gave %+v", s)
	}
}
