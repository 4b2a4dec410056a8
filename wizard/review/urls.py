from django.urls import path

from wizard.review import views

urlpatterns = [
    path("", views.queue, name="queue"),
    path("<int:pk>/", views.review, name="review"),
    path("submit/<int:pk>/", views.submit, name="submit"),
]
