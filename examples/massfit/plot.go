package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/isomath/isomath/specfn/pdf"
)

const bins, pointsPerBin = 60, 8

var (
	binWidth = (mass.Hi - mass.Lo) / bins
	blue     = color.RGBA{R: 30, G: 100, B: 200, A: 255}
	orange   = color.RGBA{R: 220, G: 120, B: 20, A: 255}
)

// counted is a histogram's points with their errors.
type counted struct {
	plotter.XYs
	plotter.YErrors
}

// savePlot draws the data and the fit above the pull of each bin.
func savePlot(path string, masses, params []float64) error {
	grid := floats.Span(make([]float64, bins*pointsPerBin+1), mass.Lo, mass.Hi)
	total, totalErr := curve(model, params[signalYield]+params[backgroundYield], grid, params)
	below, belowErr := curve(background, params[backgroundYield], grid, params)
	if err := errors.Join(totalErr, belowErr); err != nil {
		return err
	}

	data, pulls := counted{make(plotter.XYs, bins), make(plotter.YErrors, bins)}, make([]plotter.HistogramBin, bins)
	for _, m := range masses {
		data.XYs[min(int((m-mass.Lo)/binWidth), bins-1)].Y++
	}
	for i := range bins {
		from, to, count := i*pointsPerBin, (i+1)*pointsPerBin+1, data.XYs[i].Y
		expected := integrate.Simpsons(grid[from:to], total[from:to]) / binWidth
		data.XYs[i].X, data.YErrors[i].Low, data.YErrors[i].High = grid[from]+binWidth/2, math.Sqrt(count), math.Sqrt(count)
		pulls[i] = plotter.HistogramBin{Min: grid[from], Max: grid[to-1], Weight: (count - expected) / math.Sqrt(expected)}
	}

	points, pointsErr := plotter.NewScatter(data)
	bars, barsErr := plotter.NewYErrorBars(data)
	if err := errors.Join(pointsErr, barsErr); err != nil {
		return err
	}
	points.Shape, points.Radius, bars.CapWidth = draw.CircleGlyph{}, 2, 0
	fit, dashed := line(grid, total, blue), line(grid, below, orange)
	dashed.Dashes = []vg.Length{5, 3}

	top, bottom := plot.New(), plot.New()
	top.Title.Text, top.Y.Label.Text = "Z → μμ, generated", fmt.Sprintf("Events / %g GeV", binWidth)
	top.Add(fit, dashed, bars, points)
	top.Legend.Add("Data", points)
	top.Legend.Add("Voigtian + exponential", fit)
	top.Legend.Add("Exponential", dashed)
	top.Legend.Top, top.Y.Min = true, 0
	bottom.X.Label.Text, bottom.Y.Label.Text = "Mass (GeV)", "Pull"
	bottom.Add(plotter.NewGrid(), &plotter.Histogram{Bins: pulls, Width: binWidth, FillColor: blue})
	bottom.Y.Min, bottom.Y.Max = -4, 4
	for _, p := range pulls {
		bottom.Y.Min, bottom.Y.Max = min(bottom.Y.Min, p.Weight), max(bottom.Y.Max, p.Weight)
	}
	return writeStacked(path, top, bottom)
}

// curve returns the events that a bin would hold at each mass of the grid.
func curve(d pdf.Density, yield float64, grid, params []float64) ([]float64, error) {
	y := make([]float64, len(grid))
	return y, d.Value().Times(pdf.Const(yield*binWidth)).Eval(y, params, pdf.Events{mass.Name: grid})
}

func line(x, y []float64, c color.Color) *plotter.Line {
	l := &plotter.Line{LineStyle: draw.LineStyle{Color: c, Width: 1.5}}
	for i := range x {
		l.XYs = append(l.XYs, plotter.XY{X: x[i], Y: y[i]})
	}
	return l
}

// writeStacked gives the lower plot a third of the height, and lines up the two mass axes.
func writeStacked(path string, top, bottom *plot.Plot) error {
	const height, margin = 6 * vg.Inch, vg.Inch / 8
	image := vgimg.NewWith(vgimg.UseWH(7*vg.Inch, height), vgimg.UseDPI(144))
	tiles := draw.Tiles{Rows: 2, Cols: 1, PadTop: margin, PadBottom: margin, PadLeft: margin, PadRight: margin}
	canvases := plot.Align([][]*plot.Plot{{top}, {bottom}}, tiles, draw.New(image))
	upper, lower := canvases[0][0], canvases[1][0]
	upper.Min.Y, lower.Max.Y = height/3, height/3-margin
	top.Draw(upper)
	bottom.Draw(lower)
	var png bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: image}).WriteTo(&png); err != nil {
		return err
	}
	return os.WriteFile(path, png.Bytes(), 0o644)
}
