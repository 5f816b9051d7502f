"""One look for every plotly chart. Text and grid take the page's colours in shell.css."""

import plotly.graph_objects as go

# Paul Tol's "vibrant" and "muted" colours: distinct to colour-blind eyes, on light and on dark.
COLOURS = (
    *("#0077BB", "#EE7733", "#009988", "#EE3377", "#33BBEE"),
    *("#CC3311", "#999933", "#AA4499", "#888888", "#DDCC77"),
)
CLEAR = "rgba(0,0,0,0)"


def styled(figure: go.Figure) -> go.Figure:
    return figure.update_layout(
        template="none",
        colorway=COLOURS,
        paper_bgcolor=CLEAR,
        plot_bgcolor=CLEAR,
        font={"family": "IBM Plex Sans, sans-serif", "size": 16},
        legend={"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        margin={"l": 10, "r": 10, "t": 10, "b": 10},
        xaxis={"automargin": True},
        yaxis={"automargin": True},
    )
