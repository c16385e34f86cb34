"""Plain functions from engine results to Plotly figures."""
