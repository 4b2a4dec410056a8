from django.urls import path

from wizard.review.importing import views

urlpatterns = [
    path("", views.import_files, name="import"),
    path("<int:pk>/", views.result, name="import-result"),
]
