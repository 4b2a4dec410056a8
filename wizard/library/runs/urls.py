from django.urls import path

from wizard.library.runs import views

urlpatterns = [
    path("runs/<int:run_id>/", views.run_page, name="run"),
    path("runs/<int:run_id>/steps/<int:number>/", views.run_page, name="run-step"),
]
