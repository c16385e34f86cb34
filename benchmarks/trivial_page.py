"""The yardstick for page timings: one button and one 100-point chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.button("New sample")
x, y = np.random.default_rng().normal(size=(2, 100))
st.plotly_chart(go.Figure(go.Scatter(x=x, y=y, mode="markers")))
