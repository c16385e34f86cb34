"""What drives an asset's returns, and is any alpha left?"""

from dataclasses import replace

import streamlit as st

from components.cache import cached
from components.display import show_answer, show_note
from components.export.menu import export_menu
from components.factors import answer, choices, data, library, overview, picture, report
from components.factors.tabs import show_tabs
from components.text import sentence
from engine.studies.factors.regression import regress

assets, own_factors = data.pick_tables()
inputs = data.with_fallback(assets, (*library.pick_downloaded(), *own_factors))
with st.sidebar:
    model = choices.pick_model(inputs)
    inputs = data.for_model(inputs, model)
    chosen = choices.pick_assets(inputs, model)
with library.offering_download():
    spec = choices.pick_details(inputs, chosen.spec)
    with choices.keeping_a_way_back(spec):
        result = cached(regress, inputs, spec)
        if chosen.asset is not None:
            study = result.study(chosen.asset)

if chosen.asset is None:
    show_answer(result.headline, answer.overview_stats(result))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(sentence(result.joint_test.meaning), width="stretch")
        choices.all_dates_button(spec)
        export_menu(lambda: report.overview_report(result), result)
    overview.show_overview(result)
    overview.show_left_out(result)
    show_note(f"{result.preparation} {answer.origin(result)}")
else:
    whole = cached(regress, inputs, replace(spec, start=None, end=None)).study(study.asset)
    show_answer(study.headline, answer.stats(study))
    for caution in study.cautions:
        st.warning(sentence(caution), icon=":material/warning:")
    with st.container(horizontal=True, vertical_alignment="center"):
        data.fit_button(study.fit)
        if data.offline_factors() in result.tables:
            library.download_button()
        choices.all_dates_button(spec)
        st.space("stretch")
        term, window = picture.pick_drift(whole)
        export_menu(lambda: report.asset_report(study, window), result)
    picture.show_picture(study, whole, term, window)
    show_note(f"{study.preparation} {answer.origin(result)}")
    show_tabs(study)
