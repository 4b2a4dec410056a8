from django.urls import path

from wizard.review import queue, views

urlpatterns = [
    path("", queue.queue, name="queue"),
    path("<int:pk>/", views.review, name="review"),
    path("submit/<int:pk>/", views.submit, name="submit"),
]
